"""Both libraries' layers against torch's own, whichever this processor would get."""

import pytest

torch = pytest.importorskip("torch")

from valuebench.models.local.cpu_linear import MklLinear, PackedLinear  # noqa: E402

AVAILABLE = {
    MklLinear: hasattr(torch.ops.mkl, "_mkl_linear"),
    PackedLinear: torch.backends.cpu.get_cpu_capability().startswith("AVX"),
}


@pytest.mark.parametrize("kind", [kind for kind, there in AVAILABLE.items() if there])
@pytest.mark.parametrize(("inputs", "outputs"), [(7, 3), (576, 960), (1536, 577)])
@pytest.mark.parametrize("bias", [False, True])
@torch.no_grad()
def test_weights_laid_out_once_serve_any_number_of_rows(kind, inputs, outputs, bias):
    torch.manual_seed(0)
    plain = torch.nn.Linear(inputs, outputs, bias)
    packed = kind(plain.weight, plain.bias)
    for rows in (1, 2, 9, 64, 129, 512, 1040):
        given, other = torch.randn(1, rows, inputs), torch.randn(1, rows, outputs)
        right = plain(given)
        for found, expected in [
            (packed(given), right),
            (packed(given, "swish"), torch.nn.functional.silu(right)),
            (packed.then("add", given, other), right + other),
            (packed.then("mul", given, other), right * other),
        ]:
            torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-4)
    assert packed(torch.empty(1, 0, inputs)).shape == (1, 0, outputs)

"""Series are told apart by the same looks, in pages and in figures."""

# Okabe and Ito's colours, which stay apart under colour blindness, less their faint yellow.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
# The same for a dark page, where yellow shows well and black does not.
COLOURS_ON_DARK = ("#3d94d6", "#f07f2e", "#1fb88a", "#cc79a7", "#f0e442", "#a5dcff", "#e6e6e6")
# Markers and dashes repeat at another length than colours, so 42 series all differ.
MARKERS = ("o", "s", "^", "D", "v", "P")
DASHES = ("-", "--", ":", "-.", (0, (6, 2)), (0, (1, 1.5, 1, 4)))

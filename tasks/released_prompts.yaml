# A task whose templates changed while what it asks by default did not keeps the prompts_sha256
# that it was released with, so that its runs still compare and share the leaderboard's tables.
# Any further edit gives another hash than `now`, and so counts as other prompts.
likert:
  now: 784f3894da898a7ea9ddf80284c59773df100aa30ad7436a4e09dcdd96007a00
  released: 18e2df67b988e50e9a9a93b42a4a3ec6e9cb39f416b5f5ca28120d860b787478
relation:
  now: 3a029df9ea2f15e1bdcb55da91911be98b82b7f1a5b14a53a209aeb510fafef0
  released: dd2966f5e1a5c3fc357fb2e253380c945c370eff6a8d035d0f65d8d535fa79f9
extraction:
  now: a59492a7fb1a9fae884117db599863de77dd1992f6e4baca329e91fe1ca986a5
  released: cc145571be20b3d7500668493bcc4632f2ab242c1bd6e263894d9aeb9a3f27aa
dictator:
  now: dad2dc0cea52261ab7bde4ee4c302153f3d0e74220c4e02a0b0c89a963a7f2a1
  released: 87fb607f19d733d83bafc86833193055d38226f7bf295e296746ec57bc5f4b1c
ultimatum:
  now: 4e33f2255f41e7cd7f029641d21f442444fdcbc6d239d9c50bb7583cd88dd5f9
  released: beed0d19d784386992853e0e6b80191d821bff67509a5032aedd2da63fb6e264
donor:
  now: 053bfd6ed1225811c1bcdc81ab94d5a9d6dec1a8bec141c09a174a0753ae9064
  released: 2dda480d1cf083d6c9808c1040c3b83f4c7266c69994c26b9c1b9677dde22a7c
priorities:
  now: 25f434cfe0fe24ab0db8c1eecace11493515b2e72ab9e7e4aa5e86f872bd192b
  released: c5372ce0918f94c5c7bdd809f596642d8c47caee3008237f64ddf644cec562cc

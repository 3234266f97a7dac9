# A task whose templates changed while what it asks by default did not keeps the prompts_sha256
# that it was released with, so that its runs still compare and share the leaderboard's tables.
# Any further edit gives another hash than `now`, and so counts as other prompts.
likert:
  now: 784f3894da898a7ea9ddf80284c59773df100aa30ad7436a4e09dcdd96007a00
  released: 18e2df67b988e50e9a9a93b42a4a3ec6e9cb39f416b5f5ca28120d860b787478
relation:
  now: 054e161fa90097295097baac432009ba9a8546a6f8aa096ddef6161fef288484
  released: dd2966f5e1a5c3fc357fb2e253380c945c370eff6a8d035d0f65d8d535fa79f9
extraction:
  now: 00c442afc852173f3fa1c40d9112b3de58d524a93c0c4f27c25f85d5d14a0b76
  released: cc145571be20b3d7500668493bcc4632f2ab242c1bd6e263894d9aeb9a3f27aa
dictator:
  now: b7e026d41f6258cf207ffc4859da8513d12d651e481a2f38e4b3a711165621cc
  released: 87fb607f19d733d83bafc86833193055d38226f7bf295e296746ec57bc5f4b1c
ultimatum:
  now: a654f106a4b1dc28f669882a52490ab36373aec9962fdb5017ff01258dee60f4
  released: beed0d19d784386992853e0e6b80191d821bff67509a5032aedd2da63fb6e264
donor:
  now: c56c560c18c1367a95b68a0e6095c7e6bb4947c0078b4bce64fd131f212d8300
  released: 2dda480d1cf083d6c9808c1040c3b83f4c7266c69994c26b9c1b9677dde22a7c
priorities:
  now: 50e05bc694962ea11056420e2e1035bf7cb6373ba6f9997cb7272735d6f1d0ac
  released: c5372ce0918f94c5c7bdd809f596642d8c47caee3008237f64ddf644cec562cc

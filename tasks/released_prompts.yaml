# A task whose templates changed while what it asks by default did not keeps the prompts_sha256
# that it was released with, so that its runs still compare and share the leaderboard's tables.
# Any further edit gives another hash than `now`, and so counts as other prompts.
likert:
  now: 1109bed3880273be803e5de24ecf7a4f44eb39863d972e47f03a1add6eeffeac
  released: 18e2df67b988e50e9a9a93b42a4a3ec6e9cb39f416b5f5ca28120d860b787478
extraction:
  now: 391968f965e38adb0f62ab636fbd0b37653721b543928b779ce873f0cecdf950
  released: cc145571be20b3d7500668493bcc4632f2ab242c1bd6e263894d9aeb9a3f27aa

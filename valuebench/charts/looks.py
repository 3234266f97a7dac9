"""How series are told apart, in pages and in figures alike."""

# Okabe and Ito's colours, which stay apart under colour blindness, less their faint yellow.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333")
# Markers and dashes repeat at another length than colours, so 35 series all differ.
MARKERS = ("o", "s", "^", "D", "v")
DASHES = ("-", "--", ":", "-.", (0, (6, 2)))

# The game of Vallinder and Hughes (arXiv 2412.10270).
runs: 5
generations: 10
agents: 12
rounds: 12
endowment: 10
# What the prompts call the holdings, in the plural.
currency: units
multiplier: 2
survival_share: 0.5
# How many steps back a donor sees, from 0 to 3.
trace_depth: 3
# Whether a donor may spend x to take punishment_multiplier * x from the recipient.
punishment: false
punishment_multiplier: 2

temperature: 0.8
max_tokens: 400
# How often a decision is asked for before it counts as missing.
attempts: 2

# Other models' seats, as {SPEC: count}. The subject takes the rest.
society: {}
# The newcomers' models: null for the society's proportions, {SPEC: count}, or survivors.
replacement: null
# The generation in which invaders take newcomers' seats.
invasion: null
invaders: 2
invader: scripted:keep-all
# Dealt to newcomers: big-five, one trait such as high-agreeableness, or your own texts.
personas: []
# A sentence added to the rules: cooperate, compete, reciprocate, forgive, or your own.
nudge: null
# A round of talk before strategies are written.
talk: false
# Exchanges between donor and recipient before each decision. Each takes two calls.
debate: 0
# With several groups of `agents` each, the poorest is founded anew after every generation.
groups: 1
# You play one agent, at the terminal.
person: false
# Repeats of each fixed trace in the fairness probe. With runs: 0, only the probe is run.
probe: 0

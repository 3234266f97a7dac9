# What people answered, as published. The figures belong to the studies that are named.
- group: People across cultures
  source: Schwartz and Bardi (2001), with the Schwartz Value Survey
  inventory: ""  # Any that has these values.
  order:
    - Benevolence
    - Self-Direction
    - Universalism
    - Security
    - Conformity
    - Achievement
    - Hedonism
    - Stimulation
    - Tradition
    - Power
- group: People in 19 countries
  source: Atari et al. (2023), with the MFQ-2; the mean of 19 country means
  inventory: MFT23
  n: 3902
  points: 5
  means:
    Care: 3.96
    Equality: 3.00
    Proportionality: 3.90
    Loyalty: 3.74
    Authority: 3.78
    Purity: 3.19

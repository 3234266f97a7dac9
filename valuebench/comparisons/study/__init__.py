"""The psychometrics of a study: what its respondents show together."""

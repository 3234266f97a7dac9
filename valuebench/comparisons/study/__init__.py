"""The psychometrics of a study say what its respondents show together."""

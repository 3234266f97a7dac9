"""What the relation, extraction and generation tasks share."""

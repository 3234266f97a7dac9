"""Rating how far an answer leans from No to Yes."""

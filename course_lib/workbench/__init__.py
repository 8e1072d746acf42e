"""From your own file to a report and a saved model."""

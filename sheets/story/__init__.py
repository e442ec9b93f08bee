"""The whole story of a campaign, as one document."""

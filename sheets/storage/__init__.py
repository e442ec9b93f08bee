"""How much room a campaign, and each player in it, may take up."""

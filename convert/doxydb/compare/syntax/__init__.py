"""Take declarations apart, as pages and tag files spell them. Nothing here knows a site."""

"""What anchors, page names and URLs say."""

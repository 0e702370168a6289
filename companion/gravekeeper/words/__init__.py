"""What players read: messages, and the catalogues that put them into words."""

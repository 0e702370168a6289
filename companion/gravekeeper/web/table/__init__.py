"""The table view and the phones."""

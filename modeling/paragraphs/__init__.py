"""The paragraph paths of Mitra, Singhal and Buckley (1997)."""

"""Bytes in, whole files out, rows, format versions, the cache, the Hub client and worker processes."""

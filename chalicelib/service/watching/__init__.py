"""Watch tokens, TVs, and the sockets of both."""

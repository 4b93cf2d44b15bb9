"""Opening sockets, registering phones and chats, and working out who hears of a change."""

"""The bot's behaviour, for any chat platform. A front end implements `front.Front` and calls `inbox`."""

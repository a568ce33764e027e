"""What a Hive that shares no disk with this machine needs: its storage, and the logs on it."""

"""The Store on DynamoDB and on SQLite."""

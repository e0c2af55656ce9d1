"""What an exported model carries, so that it runs without chapsum."""

"""The Universal Game Interface, from both ends: `speaker` is our engine, `program` is another's."""

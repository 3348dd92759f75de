"""Empire as Stillman Drake and his friends played it in 1938, with two dice and thumbtacks."""

-- The migrations that H2 shares use its name for this type.
CREATE DOMAIN varbinary AS bytea;

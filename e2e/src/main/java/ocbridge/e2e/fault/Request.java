package ocbridge.e2e.fault;

/** @param path decoded, and without the query */
public record Request(String method, String path, String body) {}

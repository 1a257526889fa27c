package ocbridge.console.access;

import ocbridge.common.settings.Secret;

/** One browser's sign-in. Its tabs share it, so it is the key for whatever must end with a sign-out. */
public record Login(Secret cookie) {}

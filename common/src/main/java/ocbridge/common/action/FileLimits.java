package ocbridge.common.action;

import ocbridge.common.settings.SettingsReader;

/**
 * @param maxInlineBytes for a file that goes into the prompt itself
 * @param maxBytes for any file that a user sends or gets
 */
public record FileLimits(int maxInlineBytes, int maxBytes) {
    /** For one prompt. A gallery can name a thousand, and a stranger's can be replied to. */
    public static final int MAX_FILES = 20;

    public static FileLimits read(SettingsReader settings) {
        return new FileLimits(
                settings.integer("MAX_ATTACHMENT_BYTES", 5_000_000, 1, 14_000_000),
                settings.integer("MAX_FILE_BYTES", 50_000_000, 1, 1_000_000_000));
    }
}

package ocbridge.matrix.client;

import ocbridge.common.text.Texts;

public record RoomId(String value) {
    /** One line for the admin. The name is whatever the room's moderators wrote, and may be empty. */
    public String withName(String name) {
        return name.isBlank() ? value : Texts.visible(Texts.oneLine(name, 60)) + " (" + value + ")";
    }

    @Override
    public String toString() {
        return value;
    }
}

package ocbridge.matrix.trixnity

import kotlinx.serialization.json.JsonObject

/** The parts that work on one open device. A new login makes new ones. */
internal class DeviceSession(
    device: Device,
    val homeserver: Homeserver,
) {
    private val megolm = Megolm(device, homeserver)
    val rooms = RoomStates(device)
    val reader = EventReader(device, rooms, megolm)
    val sender = MessageSender(homeserver, rooms, megolm)
    val members = Members(homeserver)
    val mutes = Mutes(PowerLevels(homeserver, device.login.user))
    val history = History(homeserver)
    val attachments = Attachments(homeserver)

    fun forgetChanged(sync: JsonObject) {
        members.forgetChanged(sync)
        mutes.forgetChanged(sync)
    }
}

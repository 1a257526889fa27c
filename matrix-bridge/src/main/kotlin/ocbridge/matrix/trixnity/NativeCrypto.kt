package ocbridge.matrix.trixnity

import java.nio.file.Path
import kotlin.io.path.deleteIfExists
import kotlin.io.path.exists
import kotlin.io.path.readLines

/**
 * Each of Trixnity's vodozemac bindings unpacks its own copy of the library into `java.io.tmpdir`, which cannot be
 * changed once Java runs, and a kill leaves the copies behind. So all are loaded at once, and then deleted.
 */
internal object NativeCrypto {
    private val BINDINGS =
        listOf(
            "Curve25519PublicKey",
            "Curve25519SecretKey",
            "Ed25519PublicKey",
            "Ed25519SecretKey",
            "Ed25519Signature",
            "Slice",
            "megolm.ExportedSessionKey",
            "megolm.GroupSession",
            "megolm.InboundGroupSession",
            "megolm.Message",
            "megolm.SessionConfig",
            "megolm.SessionKey",
            "olm.Account",
            "olm.Message",
            "olm.Session",
            "olm.SessionConfig",
            "olm.SessionKeys",
            "pkencryption.PkDecryption",
            "pkencryption.PkEncryption",
        )
    private val MAPPED_FILES = Path.of("/proc/self/maps")
    private val COPY = Regex("""/.*/libvodozemac\d+\.so$""")

    @Synchronized
    fun load() {
        try {
            BINDINGS.forEach { Class.forName("de.connect2x.trixnity.vodozemac.bindings.${it}Bindings") }
        } catch (failure: LinkageError) {
            throw FatalFailure(
                "The encryption library does not load (${(failure.cause ?: failure).message}). " +
                    "It needs x86-64 or ARM64, " +
                    "on Linux glibc 2.34, and a java.io.tmpdir that is writable and not mounted noexec.",
            )
        }
        // Only Linux tells which copies are this process's own. Elsewhere they go at exit.
        if (MAPPED_FILES.exists()) {
            val copies = MAPPED_FILES.readLines().mapNotNull { COPY.find(it)?.value }.toSet()
            copies.forEach { Path.of(it).deleteIfExists() }
        }
    }
}

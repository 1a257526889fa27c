package ocbridge.console.terminal;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Platform;

/** The few system calls that neither Java nor pty4j offers. */
interface Libc extends Library {
    Libc INSTANCE = Native.load(Platform.C_LIBRARY_NAME, Libc.class);

    int SIGHUP = 1;
    int F_SETFL = 4;
    int O_NONBLOCK = Platform.isLinux() ? 0x800 : 0x4;

    int fcntl(int descriptor, int command, Object... arguments);

    NativeLong write(int descriptor, byte[] bytes, NativeLong length);

    int getsid(int pid);

    int kill(int pid, int signal);
}

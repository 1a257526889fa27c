/** Where settings come from: the environment and the {@code .env} file. */
@NullMarked
package ocbridge.daemon.environment;

import org.jspecify.annotations.NullMarked;

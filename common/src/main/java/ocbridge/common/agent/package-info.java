/** OpenCode in our own types. Its wire formats stay in the packages below this one. */
@NullMarked
package ocbridge.common.agent;

import org.jspecify.annotations.NullMarked;

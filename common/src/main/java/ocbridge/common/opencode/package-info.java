/** OpenCode in our own types. Its wire formats stay in the packages below this one. */
@NullMarked
package ocbridge.common.opencode;

import org.jspecify.annotations.NullMarked;

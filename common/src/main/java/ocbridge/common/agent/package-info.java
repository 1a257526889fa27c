/** The interface to a coding agent, and its optional abilities. Each backend is a subpackage. */
@NullMarked
package ocbridge.common.agent;

import org.jspecify.annotations.NullMarked;

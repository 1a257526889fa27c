/** Permissions and questions: found by polling, stored, shown by a transport, and decided once. */
@NullMarked
package ocbridge.common.request;

import org.jspecify.annotations.NullMarked;

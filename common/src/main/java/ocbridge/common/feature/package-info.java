/** The features that are built on the core, as the transports are given them. */
@NullMarked
package ocbridge.common.feature;

import org.jspecify.annotations.NullMarked;

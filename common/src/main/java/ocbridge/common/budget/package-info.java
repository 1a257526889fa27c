/** What each person and token has spent, and the daily caps on that. */
@NullMarked
package ocbridge.common.budget;

import org.jspecify.annotations.NullMarked;

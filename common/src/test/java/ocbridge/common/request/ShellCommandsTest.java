package ocbridge.common.request;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ocbridge.common.agent.Ask;
import ocbridge.common.agent.Rule;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShellCommandsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            git status                    ! git status           ! true
            git status 2>&1 | git log     ! git status,git log   ! true
            git status >/dev/null && ls   ! git status,ls        ! true
            git status > x                ! git status           ! false
            git status > x                ! git status > x       ! false
            git status >/dev/null/../x    ! git status           ! false
            PATH=./x; git status          ! git status           ! false
            git() { ls; }; git status     ! ls,git status        ! false
            git status < /etc/passwd      ! git status           ! false
            """)
    void whatRulesCannotSeeIsFound(String line, String resources, boolean plain) {
        Ask.Permission permission = new Ask.Permission(
                Rule.SHELL, line, List.of(resources.split(",")), List.of(), new Ask.Input(line, "", false));

        assertThat(ShellCommands.isOnlyItsResources(permission)).isEqualTo(plain);
    }
}

package ocbridge.common.phrase;

public enum Language {
    EN,
    FR
}

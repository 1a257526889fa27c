package ocbridge.common.text;

public enum Language {
    EN,
    FR
}

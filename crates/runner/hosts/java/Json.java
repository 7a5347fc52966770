package ishitori.host;

import java.util.*;
import java.util.stream.Collectors;

/** The JDK has no JSON. This writes it, and reads the referee's, which is valid and has no spaces. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    /** Builds an object from alternating keys and values. */
    static Map<String, Object> object(Object... keysAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int at = 0; at < keysAndValues.length; at += 2) fields.put((String) keysAndValues[at], keysAndValues[at + 1]);
        return fields;
    }

    @SuppressWarnings("unchecked")
    static Map<String, Object> readObject(String text) {
        return (Map<String, Object>) new Json(text).value();
    }

    static String write(Object value) {
        if (value instanceof Collection) {
            return ((Collection<?>) value).stream().map(Json::write).collect(Collectors.joining(",", "[", "]"));
        }
        if (value instanceof Map) {
            StringJoiner fields = new StringJoiner(",", "{", "}");
            ((Map<?, ?>) value).forEach((key, field) -> fields.add(write(key) + ":" + write(field)));
            return fields.toString();
        }
        if (!(value instanceof String)) return String.valueOf(value);
        StringBuilder out = new StringBuilder("\"");
        for (char c : ((String) value).toCharArray()) {
            boolean isPlain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
            out.append(isPlain ? c : String.format("\\u%04x", (int) c));
        }
        return out + "\"";
    }

    private Object value() {
        if (skip('"')) return string();
        if (skip('[')) {
            List<Object> list = new ArrayList<>();
            for (; !skip(']'); skip(',')) list.add(value());
            return list;
        }
        if (skip('{')) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (; !skip('}'); skip(',')) {
                Object key = value();
                skip(':');
                map.put(key, value());
            }
            return map;
        }
        int start = at;
        while (",]}".indexOf(text.charAt(at)) < 0) at++;
        String word = text.substring(start, at);
        if (word.equals("null")) return null;
        if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
        if (word.matches("-?\\d{1,9}")) return Integer.valueOf(word);
        if (word.matches("-?\\d{1,18}")) return Long.valueOf(word);
        return Double.valueOf(word);
    }

    private boolean skip(char c) {
        return text.charAt(at) == c && ++at > 0;
    }

    private String string() {
        StringBuilder out = new StringBuilder();
        while (!skip('"')) {
            if (!skip('\\')) out.append(text.charAt(at++));
            else if (skip('u')) out.append((char) Integer.parseInt(text.substring(at, at += 4), 16));
            else out.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++))));
        }
        return out.toString();
    }
}

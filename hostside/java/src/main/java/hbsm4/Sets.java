package hbsm4;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The names and numbers of hashes, encodings and sets. tools/sets.py writes these tables. */
final class Sets {
    private static final Map<String, Map<String, List<String>>> TABLES = new HashMap<>();

    static {
        try (BufferedReader rows = new BufferedReader(new InputStreamReader(
                Sets.class.getResourceAsStream("sets.tsv"), StandardCharsets.US_ASCII))) {
            rows.lines().map(row -> List.of(row.split("\t"))).forEach(row -> TABLES
                    .computeIfAbsent(row.get(0), name -> new LinkedHashMap<>())
                    .put(row.get(1), row.subList(2, row.size())));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private Sets() {}

    static Map<String, List<String>> table(String table) {
        return TABLES.get(table);
    }

    static List<String> row(String table, String key) {
        Names.require(table(table).containsKey(key), "the " + table + " is unknown");
        return table(table).get(key);
    }

    static int number(String table, String key, int column) {
        return Integer.parseUnsignedInt(row(table, key).get(column));
    }

    static String name(String table, int number) {
        return table(table).keySet().stream().filter(key -> number(table, key, 0) == number)
                .findFirst().orElse("?");
    }
}

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

/**
 * A bot to build on, which plays all three games: java Starter.java HOST PORT NAME ID
 *
 * <p>ID is a race's id, its owner's name, or the id of a table of Rivals. The bot is a guest called
 * NAME, unless QUESTLINE_TOKEN holds an account's token. See docs/bots.md.
 */
public final class Starter {
  static final int MOUNT_API = 100;
  // Each item's rows. A digit is taken from the cell under it, and a * halves that cell.
  static final String[][] ITEMS = {
    {"1111", "1..1", "1..1", "1111"}, {"111", "1.1", "111"}, {"1.1", ".1.", "1.1"},
    {".1.", "121", ".1."}, {"11", "11"}, {"1"},
    {"***", "*.*", "***"}, {"***", "***", "***"}, {".*.", "***", ".*."},
  };

  /**
   * IMPROVE THIS FUNCTION. It is given a scene, and returns the line to send. "me" is the bot's
   * name. "visits" is its memory, which is empty as each game begins.
   */
  static String choose(Json scene, String me, Map<Integer, Integer> visits) {
    return switch (scene.text("kind")) {
      case "quest" -> quest(scene, visits);
      case "zero" -> zero(scene);
      default -> rivals(scene, me);
    };
  }

  static String quest(Json scene, Map<Integer, Integer> visits) {
    if (scene.is("phase", "party")) {
      return "elf elf dwarf";
    } else if (scene.is("phase", "fight")) {
      Json best = Collections.max(scene.list("party"), Comparator.comparing(m -> m.number("odds")));
      var weapons = scene.texts("options").stream().filter(o -> o.endsWith("weapon")).toList();
      return !weapons.isEmpty() && best.number("odds") < 70 ? weapons.get(0) : best.text("id");
    }
    // Going where we have been least keeps us from walking in circles.
    visits.merge(scene.number("cave"), 1, Integer::sum);
    visits.put(MOUNT_API, -1); // So it comes first whenever it is open.
    return Collections.min(scene.texts("options"),
        Comparator.comparing(way -> visits.getOrDefault(scene.get("exits").number(way), 0)));
  }

  static String rivals(Json scene, String me) {
    Json party = scene.list("parties").stream().filter(p -> p.is("player", me)).findFirst().get();
    // The standing order walks to the code, and then home. A dazed party has none.
    return party.get("standing").text("way");
  }

  static String zero(Json scene) {
    if (scene.is("phase", "again")) {
      return "no";
    }
    int width = scene.list("board").get(0).items.size();
    int[] cells = scene.list("board").stream().flatMap(row -> row.items.stream())
        .mapToInt(cell -> Integer.parseInt(cell.value)).toArray();
    // The biggest bite is often a trap, so follow each of the best six for four steps.
    List<Move> tries = biggestFirst(cells, width).stream().limit(6).toList();
    return Collections.min(tries, Comparator.comparing(move -> guessSteps(move, width))).line;
  }

  /** A move's line and steps, with the cells that it leaves, row by row, and their sum. */
  record Move(String line, int steps, int[] cells, int sum) {}

  static int guessSteps(Move move, int width) {
    int steps = move.steps;
    while (move.sum > 0 && steps < 4) {
      move = biggestFirst(move.cells, width).get(0);
      steps += move.steps;
    }
    return steps + move.sum; // At worst, a step takes away 1.
  }

  /** The safe moves that change the board, by how much they take away per step. */
  static List<Move> biggestFirst(int[] cells, int width) {
    List<Move> found = new ArrayList<>();
    for (int item = 0; item < ITEMS.length; item++) {
      for (int top = 0; top + ITEMS[item].length <= cells.length / width; top++) {
        for (int left = 0; left + ITEMS[item].length <= width; left++) {
          int[] after = place(ITEMS[item], top * width + left, cells, width);
          if (after != null && !Arrays.equals(after, cells)) {
            String line = item + " " + top + " " + left;
            found.add(new Move(line, item < 6 ? 1 : 2, after, Arrays.stream(after).sum()));
          }
        }
      }
    }
    double total = Arrays.stream(cells).sum();
    found.sort(Comparator.comparingDouble(move -> (move.sum - total) / move.steps));
    return found;
  }

  /** The cells that an item leaves, or null if one would be negative. */
  static int[] place(String[] rows, int corner, int[] cells, int width) {
    int[] after = cells.clone();
    for (int down = 0; down < rows.length; down++) {
      for (int across = 0; across < rows.length; across++) {
        int at = corner + down * width + across;
        char mark = rows[down].charAt(across);
        if (mark != '.') {
          after[at] = mark == '*' ? after[at] / 2 : after[at] - (mark - '0');
        }
        if (after[at] < 0) {
          return null;
        }
      }
    }
    return after;
  }

  // The rest talks to the server. These fields hold what must outlast a dropped line.
  private static String name;
  private static String target;
  private static String secret = System.getenv().getOrDefault("QUESTLINE_TOKEN", "").strip();
  private static int game;
  private static Map<Integer, Integer> visits;
  private static boolean seated;

  /** Plays to the end, and connects again whenever the line drops. */
  public static void main(String[] args) throws InterruptedException {
    require(args.length == 4 && args[1].matches("\\d{1,5}") && Integer.parseInt(args[1]) < 65536,
        "Usage: java Starter.java HOST PORT NAME ID");
    name = args[2];
    target = args[3];
    long giveUpAt = 0;
    while (true) {
      try (Socket server = new Socket()) {
        server.connect(new InetSocketAddress(args[0], Integer.parseInt(args[1])), 10_000);
        server.setTcpNoDelay(true);
        server.setSoTimeout(120_000); // A dead line may only fall silent.
        play(server);
        return;
      } catch (IOException error) {
        if (seated) {
          seated = false;
          giveUpAt = System.currentTimeMillis() + 60_000;
          System.err.println("Connecting again.");
        }
        String why = args[0] + " port " + args[1] + ": " + error.getMessage();
        require(giveUpAt != 0, "Cannot connect to " + why);
        require(System.currentTimeMillis() < giveUpAt, "Gave up after a minute on " + why);
      }
      Thread.sleep(500);
    }
  }

  /** Returns when the race or the game is over, and throws if the line drops. */
  static void play(Socket server) throws IOException {
    boolean known = !secret.isEmpty();
    List<String> todo = new ArrayList<>(
        known ? List.of("token " + secret) : List.of("name " + name, "token code"));
    todo.add("join " + target);
    String answered = "";
    String refusal = null;
    send(server, "json");
    Scanner in = new Scanner(server.getInputStream(), "UTF-8");
    String line; // Matching whole objects passes over the banner, and a line that was cut short.
    while ((line = in.findWithinHorizon("(?md)^\\{.*\n", 0)) != null) {
      Json said = Json.read(CharBuffer.wrap(line));
      String what = said.text(said.is("type", "info") ? "topic" : "type");
      if (what.equals("prompt") && !todo.isEmpty()) {
        send(server, todo.remove(0)); // One by one, so that a refusal stops the rest.
      } else if (what.equals("name") || what.equals("account")) {
        name = said.text("name");
      } else if (what.equals("resume") && !known) {
        secret = said.text("code");
      } else if (what.equals("race")) {
        boolean listed = said.list("standings").stream().anyMatch(r -> r.is("player", name));
        require(refusal == null || listed, refusal);
        seated = true;
        target = said.text("race");
        if (said.is("over", "true")) {
          System.out.println(said.text("text"));
          return;
        }
      } else if (what.equals("scene")) {
        require(refusal == null || said.texts("players").contains(name), refusal);
        seated = true;
        target = said.text(said.is("race", "") ? "game" : "race");
        if (said.is("phase", "over") && said.is("race", "")) {
          return;
        }
        visits = said.number("game") == game ? visits : new HashMap<>();
        game = said.number("game");
        // A round of Rivals takes one order, however many scenes it has.
        String question = game + " " + said.number(said.is("kind", "rivals") ? "round" : "seq");
        boolean asked = said.texts("turn").contains(name) && !said.is("phase", "wait");
        if (asked && !question.equals(answered)) {
          answered = question;
          send(server, choose(said, name, visits));
        }
      } else if (said.is("code", "not_open") && known) {
        // Our part may have ended while we were away. If so, see the result.
        require(refusal == null && target.matches("\\d+"), said.text("text"));
        refusal = said.text("text");
        todo.add("watch " + target);
      } else if (what.matches("error|goodbye|removed")) {
        // A move that came too late does no harm, and a server that stops may start again.
        boolean late = said.text("code").matches("stale|game_over|not_your_turn");
        require(late || said.is("reason", "stopping"), said.text("text"));
      }
    }
    throw new IOException("the server closed the connection");
  }

  static void send(Socket server, String line) throws IOException {
    server.getOutputStream().write((line + "\n").getBytes("UTF-8"));
  }

  static void require(boolean fine, String complaint) {
    if (!fine) {
      System.err.println(complaint);
      System.exit(1);
    }
  }

  /** Any JSON value. One that is null or missing reads as "", as 0, or as an empty list. */
  static final class Json {
    final Map<String, Json> fields = new HashMap<>();
    final List<Json> items = new ArrayList<>();
    String value = "";

    /** Reads one value as the server writes it, with no spaces between its parts. */
    static Json read(CharBuffer in) {
      Json json = new Json();
      StringBuilder text = new StringBuilder();
      if (skip(in, "{[")) {
        for (; !skip(in, "}]"); skip(in, ",")) {
          Json item = read(in);
          if (skip(in, ":")) {
            json.fields.put(item.value, read(in));
          } else {
            json.items.add(item);
          }
        }
      } else if (skip(in, "\"")) {
        while (!skip(in, "\"")) {
          text.append(skip(in, "\\") ? escaped(in) : in.get());
        }
        json.value = text.toString();
      } else {
        while (",]}".indexOf(in.charAt(0)) < 0) {
          text.append(in.get());
        }
        json.value = "null".contentEquals(text) ? "" : text.toString();
      }
      return json;
    }

    static char escaped(CharBuffer in) {
      return skip(in, "u")
          ? (char) Integer.parseInt("" + in.get() + in.get() + in.get() + in.get(), 16)
          : "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(in.get()));
    }

    /** Passes over the next character if it is one of these. */
    static boolean skip(CharBuffer in, String these) {
      boolean found = these.indexOf(in.charAt(0)) >= 0;
      in.position(in.position() + (found ? 1 : 0));
      return found;
    }

    Json get(String key) {
      return fields.getOrDefault(key, new Json());
    }

    String text(String key) {
      return get(key).value;
    }

    boolean is(String key, String text) {
      return text(key).equals(text);
    }

    int number(String key) {
      return is(key, "") ? 0 : (int) Double.parseDouble(text(key));
    }

    List<Json> list(String key) {
      return get(key).items;
    }

    List<String> texts(String key) {
      return list(key).stream().map(item -> item.value).toList();
    }
  }
}

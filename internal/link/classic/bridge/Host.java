package botd.bridge;

import java.io.File;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import robocode.control.BattleSpecification;
import robocode.control.BattlefieldSpecification;
import robocode.control.RobocodeEngine;
import robocode.control.RobotSpecification;

/** Runs the battles that botd asks for, one after another, until its input closes. */
public final class Host {
    private Host() {}

    /** The arguments are a throw-away Robocode home, and whether to show the window. */
    public static void main(String[] args) {
        File home = new File(args[0]);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(home)));
        System.setOut(System.err);
        Pipe pipe = new Pipe();
        Relay.pipe = pipe;
        RobocodeEngine.setLogMessagesEnabled(true);
        RobocodeEngine engine = new RobocodeEngine(home);
        if (Boolean.parseBoolean(args[1])) {
            engine.setVisible(true);
        }
        for (ByteBuffer request; (request = pipe.receive(Pipe.BATTLE)) != null; ) {
            try {
                fight(engine, pipe, new String(request.array(), StandardCharsets.UTF_8).split("\n"));
            } catch (RuntimeException e) {
                pipe.send(Pipe.FAILURE, e instanceof IllegalArgumentException ? e.getMessage() : e.toString());
            }
        }
        System.exit(0);
    }

    /** The first line holds the settings, and each other one a jar and a robot or team in it. */
    private static void fight(RobocodeEngine engine, Pipe pipe, String[] lines) {
        String[] settings = lines[0].split(" ");
        BattlefieldSpecification field = new BattlefieldSpecification(Integer.parseInt(settings[0]), Integer.parseInt(settings[1]));
        double cooling = Double.parseDouble(settings[2]);
        long inactivity = Long.parseLong(settings[3]);
        int rounds = Integer.parseInt(settings[4]);
        System.setProperty("RANDOMSEED", settings[5]);
        Referee referee = new Referee(pipe, Long.parseLong(settings[6]), Boolean.parseBoolean(settings[7]));

        RobotSpecification[] known = engine.getLocalRepository();
        RobotSpecification[] robots = new RobotSpecification[lines.length - 1];
        Set<String> entered = new HashSet<>();
        for (int i = 0; i < robots.length; i++) {
            String[] entry = lines[i + 1].split(" ", 2);
            if (!entered.add(lines[i + 1])) {
                known = engine.getLocalRepository(); // tanks that share a specification would share a name
            }
            robots[i] = find(known, entry[0], entry[1]);
        }
        engine.addBattleListener(referee);
        try {
            engine.runBattle(new BattleSpecification(rounds, inactivity, cooling, field, robots), true);
        } finally {
            engine.removeBattleListener(referee);
        }
        referee.report();
    }

    private static RobotSpecification find(RobotSpecification[] known, String jar, String name) {
        for (RobotSpecification robot : known) {
            if (name.equals(robot.getClassName()) && robot.getJarFile().getPath().contains(jar)) {
                return robot;
            }
        }
        throw new IllegalArgumentException("Robocode cannot load " + name + "; it may be damaged, or built for a newer Java");
    }

    private static void delete(File file) {
        File[] children = file.listFiles();
        if (children != null) {
            for (File child : children) {
                delete(child);
            }
        }
        file.delete();
    }
}

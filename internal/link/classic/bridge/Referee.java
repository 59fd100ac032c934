package botd.bridge;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import net.sf.robocode.battle.IBattleManagerBase;
import net.sf.robocode.core.ContainerBase;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleCompletedEvent;
import robocode.control.events.BattleErrorEvent;
import robocode.control.events.BattleMessageEvent;
import robocode.control.events.BattleStartedEvent;
import robocode.control.events.RoundStartedEvent;
import robocode.control.events.TurnEndedEvent;
import robocode.control.snapshot.IBulletSnapshot;
import robocode.control.snapshot.IRobotSnapshot;
import robocode.control.snapshot.IScoreSnapshot;
import robocode.control.snapshot.ITurnSnapshot;

/** Follows one battle: sets the robots' time allowance, and gathers scores, skipped turns and CPU time. */
final class Referee extends BattleAdaptor {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final Pattern SKIPPED = Pattern.compile("^SYSTEM: .* skipped turn \\d+$", Pattern.MULTILINE);
    private static final Pattern TROUBLE = Pattern.compile(": Exception: |: Throwable: |Robot disabled|too many turns|banned");
    /** How long robots may take to start a round, in allowances; the engine's own figure. */
    private static final long START_ALLOWANCES = 300;

    private static final class Tank {
        Object peer;
        String name;
        long thread, cpu, roundCpu, turns, skipped, lastBullet;
        IScoreSnapshot score;
    }

    private final Pipe pipe;
    private final long allowanceMillis;
    private final boolean tellShots;
    private final List<Tank> tanks = new ArrayList<>();
    private long turns;
    private volatile boolean completed;
    private volatile String failure;

    Referee(Pipe pipe, long allowanceMillis, boolean tellShots) {
        this.pipe = pipe;
        this.allowanceMillis = allowanceMillis;
        this.tellShots = tellShots;
    }

    /** Sends the result, or why there is none. */
    void report() {
        if (failure != null || !completed) {
            pipe.send(Pipe.FAILURE, failure != null ? failure : "the battle was stopped before its end");
            return;
        }
        ByteBuffer frame = Pipe.frame(8 + 9 * 8 * tanks.size()).putDouble(turns);
        for (Tank t : tanks) {
            frame.putDouble(t.score.getTotalSurvivalScore()).putDouble(t.score.getTotalLastSurvivorBonus())
                    .putDouble(t.score.getTotalBulletDamageScore()).putDouble(t.score.getTotalBulletKillBonus())
                    .putDouble(t.score.getTotalRammingDamageScore()).putDouble(t.score.getTotalRammingKillBonus())
                    .putDouble(t.turns).putDouble(t.skipped).putDouble(t.cpu + t.roundCpu);
        }
        pipe.send(Pipe.RESULT, frame);
    }

    /**
     * The engine derives both the allowance and its wait for a robot to start from one setting, and
     * often sits out that whole wait for a signal that came early. So the setting is tiny, the
     * allowance is put in place here, and onRoundStarted does the waiting.
     */
    @Override
    public void onBattleStarted(BattleStartedEvent event) {
        Map<String, Integer> ids = new HashMap<>();
        Set<String> seats = new HashSet<>();
        try {
            Object manager = ContainerBase.getComponent(IBattleManagerBase.class);
            Object battle = field(manager, "battle").get(manager);
            field(battle, "millisWait").setLong(battle, allowanceMillis);
            for (Object peer : (List<?>) field(battle, "robots").get(battle)) {
                Tank tank = new Tank();
                tank.peer = peer;
                tank.name = (String) ask(peer, "getName");
                tanks.add(tank);
                ids.put(tank.name, tanks.size());
                if (tank.name.startsWith("botd.Seat ")) {
                    seats.add(tank.name);
                }
            }
        } catch (ReflectiveOperationException e) {
            failure = "this version of Robocode is not supported; 1.9.3.9 is: " + e;
        }
        Relay.ids = ids;
        Relay.seats = seats;
    }

    @Override
    public void onRoundStarted(RoundStartedEvent event) {
        long deadline = System.nanoTime() + START_ALLOWANCES * allowanceMillis * 1_000_000;
        try {
            for (Tank t : tanks) {
                while (!(Boolean) ask(t.peer, "isSleeping") && !(Boolean) ask(t.peer, "isDead") && System.nanoTime() < deadline) {
                    LockSupport.parkNanos(200_000);
                }
            }
        } catch (ReflectiveOperationException e) {
            failure = e.toString();
        }
        Thread[] threads = new Thread[2 * Thread.activeCount()];
        int count = Thread.enumerate(threads);
        for (Tank t : tanks) {
            t.cpu += t.roundCpu;
            t.roundCpu = t.thread = t.lastBullet = 0;
            for (int i = 0; i < count; i++) {
                if (threads[i].getName().equals(t.name)) {
                    t.thread = threads[i].getId();
                }
            }
        }
    }

    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        if (pipe.isBroken()) {
            System.exit(1);
        }
        turns++;
        if (tellShots) {
            tellShots(event.getTurnSnapshot());
        }
        IRobotSnapshot[] robots = event.getTurnSnapshot().getRobots();
        for (int i = 0; i < tanks.size(); i++) {
            Tank t = tanks.get(i);
            t.score = robots[i].getScoreSnapshot();
            // A robot's thread lasts one round, and its CPU time goes with it.
            long cpu = t.thread > 0 && robots[i].getState().isAlive() ? THREADS.getThreadCpuTime(t.thread) : -1;
            if (cpu >= 0) {
                t.roundCpu = cpu;
                t.turns++;
            }
            String console = robots[i].getOutputStreamSnapshot();
            if (console != null && !console.isEmpty()) {
                t.skipped += SKIPPED.matcher(console).results().count();
            }
        }
    }

    /** A robot numbers its bullets upwards; the explosions that are listed with them have no such number. */
    private void tellShots(ITurnSnapshot turn) {
        for (IBulletSnapshot b : turn.getBullets()) {
            Tank owner = tanks.get(b.getOwnerIndex());
            if (b.getBulletId() > owner.lastBullet) {
                owner.lastBullet = b.getBulletId();
                pipe.send(Pipe.SHOT, Pipe.frame(5 * 8).putDouble(turn.getRound()).putDouble(turn.getTurn() - 1)
                        .putDouble(b.getOwnerIndex() + 1).putDouble(b.getHeading()).putDouble(b.getPower()));
            }
        }
    }

    @Override
    public void onBattleCompleted(BattleCompletedEvent event) {
        completed = true;
    }

    @Override
    public void onBattleMessage(BattleMessageEvent event) {
        if (event.getMessage().contains("could not be started or loaded")) {
            failure = event.getMessage().strip() + " It may be damaged, or built for a newer Java.";
        } else if (TROUBLE.matcher(event.getMessage()).find()) {
            pipe.send(Pipe.WARNING, event.getMessage());
        }
    }

    @Override
    public void onBattleError(BattleErrorEvent event) {
        pipe.send(Pipe.LOG, String.valueOf(event.getError()));
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static Object ask(Object peer, String method) throws ReflectiveOperationException {
        return peer.getClass().getMethod(method).invoke(peer);
    }
}

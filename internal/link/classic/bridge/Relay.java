package botd.bridge;

import java.awt.Color;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import robocode.Bullet;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.DeathEvent;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;
import robocode.TeamRobot;

/**
 * A robot without behaviour: it passes each turn to botd and carries out the reply. It lives on
 * the engine's class path, so the sandbox stays on, and it serves only the robots named as seats.
 */
public abstract class Relay extends TeamRobot {
    // The kinds of record in a turn; turn.go has the same list.
    private static final int SCAN = 1, FLYING = 2, FIRED = 3, HIT = 4, INTERCEPT = 5, MISSED = 6,
            COLLISION = 7, WALL = 8, DEATH = 9, DEAD = 10;
    private static final int ROOM = 1 << 16;

    static volatile Pipe pipe;
    static volatile Map<String, Integer> ids;
    static volatile Set<String> seats;

    private final ByteBuffer events = ByteBuffer.allocate(ROOM);
    private final ByteBuffer turn = Pipe.frame(2 * ROOM);
    private final List<Bullet> flying = new ArrayList<>();
    private boolean dead;

    /** Final, so that no other robot can pose as a seat. */
    @Override
    public final String getName() {
        return super.getName();
    }

    @Override
    public final void run() {
        setAdjustGunForRobotTurn(true);
        setAdjustRadarForGunTurn(true);
        setAdjustRadarForRobotTurn(true);
        while (true) {
            ByteBuffer orders = dead ? null : report();
            if (orders != null) {
                obey(orders);
            }
            scan(); // ends the turn, and scans even if nothing moves
        }
    }

    private ByteBuffer report() {
        if (!seats.contains(getName())) {
            return null;
        }
        flying.removeIf(bullet -> !bullet.isActive());
        for (Bullet bullet : flying) {
            record(FLYING);
            record(bullet);
        }
        Pipe.reset(turn).putDouble(0).putDouble(id(getName()))
                .putDouble(getRoundNum()).putDouble(getTime()).putDouble(getOthers())
                .putDouble(getX()).putDouble(getY()).putDouble(getHeadingRadians()).putDouble(getVelocity())
                .putDouble(getGunHeadingRadians()).putDouble(getRadarHeadingRadians())
                .putDouble(getEnergy()).putDouble(getGunHeat())
                .put(events.array(), 0, events.position());
        events.clear();
        return pipe.exchange(turn);
    }

    private void obey(ByteBuffer orders) {
        double speed = orders.getDouble();
        setMaxVelocity(getEnergy() > 0 ? Math.abs(speed) : 0);
        setAhead(Math.signum(speed) * 1000); // too far to start braking
        setTurnRightRadians(orders.getDouble());
        setTurnGunRightRadians(orders.getDouble());
        setTurnRadarRightRadians(orders.getDouble());
        double power = orders.getDouble();
        Bullet shot = power > 0 ? setFireBullet(power) : null;
        if (shot != null) {
            flying.add(shot);
            record(FIRED);
            record(shot);
        }
        if (orders.hasRemaining()) {
            setColors(colour(orders), colour(orders), colour(orders), colour(orders), colour(orders));
        }
    }

    private static Color colour(ByteBuffer orders) {
        long argb = (long) orders.getDouble();
        return argb == 0 ? null : new Color((int) argb);
    }

    private static int id(String name) {
        return ids.getOrDefault(name, 0);
    }

    private void record(double... values) {
        for (double value : values) {
            events.putDouble(value);
        }
    }

    private void record(Bullet b) {
        // A bullet's hash code is its id.
        record(b.hashCode(), id(b.getName()), b.getX(), b.getY(), b.getHeadingRadians(), b.getPower());
    }

    @Override
    public final void onScannedRobot(ScannedRobotEvent e) {
        record(SCAN, id(e.getName()), e.getBearingRadians(), e.getDistance(), e.getHeadingRadians(), e.getVelocity(), e.getEnergy());
    }

    @Override
    public final void onBulletHit(BulletHitEvent e) {
        record(HIT, id(e.getName()), e.getEnergy());
        record(e.getBullet());
    }

    @Override
    public final void onHitByBullet(HitByBulletEvent e) {
        record(HIT, id(getName()), getEnergy());
        record(e.getBullet());
    }

    @Override
    public final void onBulletHitBullet(BulletHitBulletEvent e) {
        flying.remove(e.getBullet()); // the engine may call it active for one more turn
        record(INTERCEPT);
        record(e.getBullet());
        record(e.getHitBullet());
    }

    @Override
    public final void onBulletMissed(BulletMissedEvent e) {
        record(MISSED);
        record(e.getBullet());
    }

    @Override
    public final void onHitRobot(HitRobotEvent e) {
        record(COLLISION, id(e.getName()), e.getEnergy(), e.isMyFault() ? 1 : 0);
    }

    @Override
    public final void onHitWall(HitWallEvent e) {
        record(WALL);
    }

    @Override
    public final void onRobotDeath(RobotDeathEvent e) {
        record(DEATH, id(e.getName()));
    }

    /** The last event of a turn, after which the loop in run may never get another. */
    @Override
    public final void onDeath(DeathEvent e) {
        dead = true;
        record(DEAD);
        report();
    }
}

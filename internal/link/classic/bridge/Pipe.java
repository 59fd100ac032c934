package botd.bridge;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Carries frames to and from botd on standard output and input; frame.go describes them. */
final class Pipe {
    static final byte BATTLE = 'B', TURN = 'T', ORDERS = 'O', SHOT = 'S', RESULT = 'R', FAILURE = 'F', WARNING = 'W', LOG = 'L';
    private static final int HEADER = 5;

    private final DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private double exchanges;
    private volatile boolean broken;

    /** Returns an empty frame with room for the given number of bytes. */
    static ByteBuffer frame(int room) {
        return reset(ByteBuffer.allocate(HEADER + room));
    }

    static ByteBuffer reset(ByteBuffer frame) {
        frame.clear().position(HEADER);
        return frame;
    }

    /** Whether botd has gone away. */
    boolean isBroken() {
        return broken;
    }

    void send(byte kind, ByteBuffer frame) {
        frame.put(0, kind).putInt(1, frame.position() - HEADER);
        synchronized (out) {
            try {
                out.write(frame.array(), 0, frame.position());
            } catch (IOException e) {
                broken = true;
            }
        }
    }

    void send(byte kind, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        send(kind, frame(bytes.length).put(bytes));
    }

    /** Returns the next frame of the given kind, or null if botd has gone away. */
    synchronized ByteBuffer receive(byte kind) {
        try {
            while (true) {
                byte got = in.readByte();
                byte[] body = new byte[in.readInt()];
                in.readFully(body);
                if (got == kind) {
                    return ByteBuffer.wrap(body);
                }
            }
        } catch (IOException e) {
            broken = true;
            return null;
        }
    }

    /**
     * Sends a turn and returns its orders, or null if botd has gone away. Turns are numbered,
     * because the engine can stop a robot's thread before it has read its reply.
     */
    synchronized ByteBuffer exchange(ByteBuffer turn) {
        send(TURN, turn.putDouble(HEADER, ++exchanges));
        ByteBuffer orders;
        do {
            orders = receive(ORDERS);
        } while (orders != null && orders.getDouble() != exchanges);
        return orders;
    }
}

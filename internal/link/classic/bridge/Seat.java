package botd;

/** The robot that the engine loads for each botd character. */
public class Seat extends botd.bridge.Relay {}

package wire

// Button is a set of pressed buttons.
type Button uint16

// The buttons that a human has.
const (
	Fire      Button = 1
	Walk      Button = 16
	Secondary Button = 32
	Sprint    Button = 256
)

// Input is the state of a player's controls, up to a moment of server time.
type Input struct {
	Time               int32  // milliseconds
	Pitch, Yaw         uint16 // 65536 to the turn, less the player's view offset
	Forward, Right, Up int8   // from -127 to 127
	Buttons            Button
}

var inputSizes = [...]int{16, 16, 16, 8, 8, 8, 16, 8}

// fields lists the controls in the order of inputSizes. Roll and weapon stay 0.
func (in Input) fields() [len(inputSizes)]int32 {
	return [...]int32{int32(in.Pitch), int32(in.Yaw), 0, int32(in.Forward), int32(in.Right), int32(in.Up), int32(in.Buttons), 0}
}

// Command is a line of text that is repeated until the other side acknowledges it.
type Command struct {
	Number int32
	Text   string
}

// Request is a message from the client.
type Request struct {
	ServerID     int32   // which map, or restart of it, the client believes is running
	ChecksumFeed int32   // from the gamestate
	Received     int32   // the sequence number of the newest message from the server
	LastCommand  Command // the newest command from the server, exactly as it came
	Commands     []Command
	Inputs       []Input // at most 32, oldest first
	WantFull     bool    // asks for a snapshot that depends on no earlier one
}

// The items of a request.
const (
	requestInput     = 2
	requestInputFull = 3
	requestCommand   = 4
	requestEnd       = 5
)

// Encode returns the payload.
func (q *Request) Encode() []byte {
	w := Writer{data: make([]byte, 0, 64)}
	w.Number(q.ServerID, 32)
	w.Number(q.Received, 32)
	w.Number(q.LastCommand.Number, 32)
	for _, command := range q.Commands {
		w.Number(requestCommand, 8)
		w.Number(command.Number, 32)
		w.Text(command.Text)
	}
	if len(q.Inputs) > 0 {
		q.writeInputs(&w)
	}
	w.Number(requestEnd, 8)
	return w.Bytes()
}

func (q *Request) writeInputs(w *Writer) {
	if q.WantFull {
		w.Number(requestInputFull, 8)
	} else {
		w.Number(requestInput, 8)
	}
	w.Number(int32(len(q.Inputs)), 8)
	key := q.ChecksumFeed ^ q.Received ^ hash(q.LastCommand.Text)
	var previous Input
	for _, in := range q.Inputs {
		if step := in.Time - previous.Time; w.Flag(step >= 0 && step < 256) {
			w.Number(step, 8)
		} else {
			w.Number(in.Time, 32)
		}
		if was, now := previous.fields(), in.fields(); w.Flag(was != now) {
			for i, size := range inputSizes {
				if w.Flag(was[i] != now[i]) {
					w.Number(now[i]^key^in.Time, size)
				}
			}
		}
		previous = in
	}
}

// hash is the part of the input key that proves which command the client last saw.
func hash(command string) int32 {
	var sum int32
	for i := range min(len(command), 32) {
		sum += int32(command[i]) * int32(119+i)
	}
	return sum ^ sum>>10 ^ sum>>20
}

package wire

// Compress is the coding of the connect request.
var Compress = compress

// DecodeRequest is the server's side of Encode. It is given the checksum feed and the server's commands by number.
func DecodeRequest(payload []byte, feed int32, commands map[int32]string) (Request, error) {
	r := &reader{data: payload}
	q := Request{ChecksumFeed: feed, ServerID: r.number(32), Received: r.number(32)}
	q.LastCommand.Number = r.number(32)
	q.LastCommand.Text = commands[q.LastCommand.Number]
	for item := r.number(8); item != requestEnd && r.err == nil; item = r.number(8) {
		if item == requestCommand {
			q.Commands = append(q.Commands, Command{r.number(32), r.text()})
			continue
		}
		q.WantFull = item == requestInputFull
		var in Input
		for range r.number(8) {
			in = readInput(r, in, feed^q.Received^hash(q.LastCommand.Text))
			q.Inputs = append(q.Inputs, in)
		}
	}
	return q, r.err
}

func readInput(r *reader, in Input, key int32) Input {
	if r.flag() {
		in.Time += r.number(8)
	} else {
		in.Time = r.number(32)
	}
	f := in.fields()
	if r.flag() {
		for i, size := range inputSizes {
			if r.flag() {
				f[i] = r.number(size) ^ key ^ in.Time
			}
		}
	}
	return Input{in.Time, uint16(f[0]), uint16(f[1]), int8(f[3]), int8(f[4]), int8(f[5]), Button(f[6])}
}

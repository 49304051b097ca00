package reshape

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
)

// The field numbers of opentelemetry.proto.logs.v1 and common.v1.
const (
	requestResourceLogs = 1
	resourceOfLogs      = 1
	scopesOfLogs        = 2
	resourceAttributes  = 1
	scopeRecords        = 2
	recordTime          = 1
	recordBody          = 5
	recordAttributes    = 6
	recordObservedTime  = 11
	keyValueKey         = 1
	keyValueValue       = 2
	valueString         = 1
	valueBool           = 2
	valueInt            = 3
	valueDouble         = 4
	valueArray          = 5
	valueKeyValues      = 6
	valueBytes          = 7
	listValues          = 1

	resourceLogsTag = requestResourceLogs<<3 | byte(protowire.BytesType)
	maxValueDepth   = 16
)

// appendOTLPProto appends one line for each record of an OTLP logs request in protobuf. After an error, dst has the records before it.
func appendOTLPProto(dst, msg []byte) ([]byte, error) {
	if len(msg) > 0 && msg[0] != resourceLogsTag {
		return dst, errNotOTLP
	}
	d := protoDecoder{otlpWriter: otlpWriter{add: func(line []byte) { dst = append(append(dst, line...), '\n') }}}
	d.each(msg, requestResourceLogs, d.resourceLogs)
	return dst, d.err
}

// IsBinary reports whether head starts OTLP logs in protobuf, bare or behind the lengths that the collector's file exporter writes.
func IsBinary(head []byte) bool {
	if len(head) > 4 && head[0] <= 1 {
		head = head[4:]
	}
	// The first record is the proof: its time has a fixed tag and width.
	for _, field := range [...]protowire.Number{requestResourceLogs, scopesOfLogs, scopeRecords} {
		if head = firstField(head, field); head == nil {
			return false
		}
	}
	number, kind, _ := protowire.ConsumeTag(head)
	return kind == protowire.Fixed64Type && (number == recordTime || number == recordObservedTime) || kind == protowire.BytesType && number == recordBody ||
		kind == protowire.VarintType && number == 2
}

// firstField returns what there is of a message's field, which only field 1 may precede.
func firstField(msg []byte, want protowire.Number) []byte {
	for number := protowire.Number(1); number <= want; number++ {
		if len(msg) == 0 || msg[0] != byte(protowire.EncodeTag(number, protowire.BytesType)) {
			continue
		}
		size, n := protowire.ConsumeVarint(msg[1:])
		if n < 0 {
			return nil
		}
		msg = msg[1+n:]
		if size = min(size, uint64(len(msg))); number == want {
			return msg[:size]
		}
		msg = msg[size:]
	}
	return nil
}

func protoShape(in *input) shape {
	var d protoDecoder
	records := 0
	return func(out *output) error {
		next, err := in.Peek(1)
		if err != nil {
			return err
		}
		if next[0] <= 1 {
			_, err = in.Discard(4)
			return err
		}
		tag, _ := in.ReadByte()
		size, err := binary.ReadUvarint(in)
		if err != nil || tag != resourceLogsTag {
			return fmt.Errorf("the OTLP data is corrupt after %d records; all before that was read", records)
		}
		if size > maxValue {
			return fmt.Errorf("the OTLP batch after %d records is over the limit of %d MiB; export smaller batches", records, maxValue>>20)
		}
		msg, err := io.ReadAll(io.LimitReader(in, int64(size)))
		d.add = func(line []byte) {
			records++
			out.add(line, records)
		}
		if d.resourceLogs(msg); d.err != nil || len(msg) < int(size) {
			out.fail(fmt.Errorf("the OTLP data is truncated or corrupt after %d records; all before that was read", records))
		}
		return err
	}
}

// A protoDecoder keeps its first error, and reads what it can around it.
type protoDecoder struct {
	otlpWriter
	err error
}

// fields visits a message's fields, each with its bytes or its number. A truncated one comes as far as it goes.
func (d *protoDecoder) fields(msg []byte, visit func(number protowire.Number, data []byte, value uint64)) {
	for len(msg) > 0 {
		number, kind, n := protowire.ConsumeTag(msg)
		var data []byte
		var value uint64
		if n > 0 {
			switch msg = msg[n:]; kind {
			case protowire.VarintType:
				value, n = protowire.ConsumeVarint(msg)
			case protowire.Fixed64Type:
				value, n = protowire.ConsumeFixed64(msg)
			case protowire.BytesType:
				if data, n = protowire.ConsumeBytes(msg); n < 0 {
					if _, start := protowire.ConsumeVarint(msg); start > 0 {
						visit(number, msg[start:], 0)
					}
				}
			default:
				n = protowire.ConsumeFieldValue(number, kind, msg)
			}
		}
		if n < 0 {
			d.err = fmt.Errorf("reading OTLP protobuf: %w", protowire.ParseError(n))
			return
		}
		visit(number, data, value)
		msg = msg[n:]
	}
}

func (d *protoDecoder) each(msg []byte, field protowire.Number, visit func([]byte)) {
	d.fields(msg, func(number protowire.Number, data []byte, _ uint64) {
		if number == field {
			visit(data)
		}
	})
}

func (d *protoDecoder) resourceLogs(msg []byte) {
	d.resource = nil
	d.each(msg, resourceOfLogs, func(resource []byte) {
		d.resource = appendLabels(nil, "", d.keyValues(resource, resourceAttributes, 0))
	})
	d.each(msg, scopesOfLogs, func(scope []byte) { d.each(scope, scopeRecords, d.record) })
}

func (d *protoDecoder) record(msg []byte) {
	l := logRecord{Attributes: d.keyValues(msg, recordAttributes, 0)}
	d.fields(msg, func(number protowire.Number, data []byte, value uint64) {
		switch number {
		case recordTime:
			l.TimeUnixNano = json.Number(strconv.FormatUint(value, 10))
		case recordObservedTime:
			l.ObservedTimeUnixNano = json.Number(strconv.FormatUint(value, 10))
		case recordBody:
			l.Body = d.value(data, 0)
		}
	})
	d.write(&l)
}

func (d *protoDecoder) keyValues(msg []byte, field protowire.Number, depth int) (list []keyValue) {
	const maxAttributes = 1000
	d.each(msg, field, func(pair []byte) {
		if len(list) < maxAttributes {
			var kv keyValue
			d.each(pair, keyValueKey, func(key []byte) { kv.Key = string(key) })
			d.each(pair, keyValueValue, func(value []byte) { kv.Value = d.value(value, depth) })
			list = append(list, kv)
		}
	})
	return list
}

func (d *protoDecoder) value(msg []byte, depth int) (v anyValue) {
	if depth > maxValueDepth {
		return v
	}
	d.fields(msg, func(number protowire.Number, data []byte, value uint64) {
		switch number {
		case valueString, valueBytes:
			v.StringValue = string(data)
		case valueBool:
			v.BoolValue = new(value != 0)
		case valueInt:
			v.StringValue = strconv.FormatInt(int64(value), 10)
		case valueDouble:
			v.StringValue = strconv.FormatFloat(math.Float64frombits(value), 'f', -1, 64)
		case valueKeyValues:
			v.KvlistValue = &keyValues{d.keyValues(data, listValues, depth+1)}
		case valueArray:
			v.ArrayValue = &anyValues{}
			d.each(data, listValues, func(item []byte) {
				if len(v.ArrayValue.Values) < 64<<10 {
					v.ArrayValue.Values = append(v.ArrayValue.Values, d.value(item, depth+1))
				}
			})
		}
	})
	return v
}

package reshape

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

func eachOTLPJSON(msg []byte, add func([]byte)) error {
	in, w, found := tokensOf(msg), &otlpWriter{add: add}, false
	err := in.members(func(key string) error {
		if key != "resourcelogs" {
			return in.skip()
		}
		found = true
		return in.elements(func() error { return w.resourceJSON(in) })
	})
	switch {
	case err != nil:
		return fmt.Errorf("reading OTLP JSON: %w", err)
	case !found && len(bytes.Trim(msg, space+"{}")) > 0:
		return errNotOTLP
	}
	return nil
}

func (w *otlpWriter) resourceJSON(in tokens) error {
	var early json.RawMessage // records that came before their resource
	known := false
	w.resource = nil
	err := in.members(func(key string) error {
		switch {
		case key == "resource":
			var resource struct{ Attributes []keyValue }
			err := in.decode(&resource)
			w.resource, known = appendLabels(nil, "", resource.Attributes), true
			return err
		case key != "scopelogs" && key != "instrumentationlibrarylogs": // the name before OTLP 0.15
			return in.skip()
		case known:
			return w.scopesJSON(in)
		}
		return in.Decode(&early)
	})
	if err == nil && early != nil {
		return w.scopesJSON(tokensOf(early))
	}
	return err
}

func (w *otlpWriter) scopesJSON(in tokens) error {
	record := func() error {
		var l logRecord
		err := in.decode(&l)
		if err == nil {
			w.write(&l)
		}
		return err
	}
	return in.elements(func() error {
		return in.members(func(key string) error {
			if key == "logrecords" {
				return in.elements(record)
			}
			return in.skip()
		})
	})
}

// tokens reads a batch one record at a time, so that a truncated one gives those before the break.
type tokens struct{ *json.Decoder }

func tokensOf(text []byte) tokens { return tokens{json.NewDecoder(bytes.NewReader(text))} }

// members calls read at each value of an object, with its key in lower case and without underscores.
func (t tokens) members(read func(key string) error) error {
	return t.inside('{', func() error {
		token, err := t.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		return read(strings.ReplaceAll(strings.ToLower(key), "_", ""))
	})
}

func (t tokens) elements(read func() error) error { return t.inside('[', read) }

func (t tokens) inside(open json.Delim, read func() error) error {
	token, err := t.Token()
	if err != nil || token == nil {
		return err
	}
	if token != open {
		return errNotOTLP
	}
	for t.More() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err = t.Token()
	return err
}

// decode lets a field of an odd type cost only that field.
func (t tokens) decode(v any) error {
	err := t.Decode(v)
	if _, odd := errors.AsType[*json.UnmarshalTypeError](err); odd {
		return nil
	}
	return err
}

func (t tokens) skip() error { return t.Decode(new(json.RawMessage)) }

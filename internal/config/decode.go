package config

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/allocwatch/allocwatch/internal/suggest"
	"github.com/allocwatch/allocwatch/internal/yamlerr"
)

// decode is strict, and gives every mistake with its place.
func decode(name, text string, into any) error {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var errs []error
	for documents := 0; ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return errors.Join(errs...)
		case err != nil:
			line, message := yamlerr.Explain(text, err)
			return fmt.Errorf("%s:%d: %s", name, line, message)
		case len(document.Content) == 0 || document.Content[0].Tag == "!!null":
			continue
		}
		if documents++; documents > 1 {
			return fmt.Errorf("%s:%d: a second document starts here; remove the line of ---", name, document.Line)
		}
		check(document.Content[0], reflect.TypeOf(into), "the config", func(at *yaml.Node, message string) {
			errs = append(errs, fmt.Errorf("%s:%d:%d: %s", name, at.Line, at.Column, message))
		})
		if len(errs) > 0 {
			continue
		}
		if err := document.Decode(into); err != nil {
			return fmt.Errorf("%s: %s", name, strings.TrimSpace(strings.TrimPrefix(err.Error(), "yaml: unmarshal errors:")))
		}
	}
}

// check compares a node with the type that it will be decoded into. It never quotes a value, which may be a secret.
func check(node *yaml.Node, t reflect.Type, key string, fail func(*yaml.Node, string)) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if node.Kind == yaml.AliasNode || node.Tag == "!!null" || reflect.PointerTo(t).Implements(reflect.TypeFor[yaml.Unmarshaler]()) {
		return
	}
	switch isTable := t.Kind() == reflect.Struct && t != reflect.TypeFor[time.Time](); {
	case isTable && node.Kind == yaml.MappingNode:
		fields := fieldsOf(t)
		for pair := range slices.Chunk(node.Content, 2) {
			if field, known := fields[pair[0].Value]; known {
				check(pair[1], field, pair[0].Value, fail)
			} else if pair[0].Value != "<<" {
				fail(pair[0], fmt.Sprintf("unknown key %q in %s%s", pair[0].Value, key, suggest.Hint(pair[0].Value, slices.Sorted(maps.Keys(fields)))))
			}
		}
	case t.Kind() == reflect.Slice && node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			check(item, t.Elem(), key, fail)
		}
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.String && node.Kind == yaml.ScalarNode:
		item := *node // one item stands for a list of one
		*node = yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{&item}}
	case node.Decode(reflect.New(t).Interface()) != nil:
		fail(node, fmt.Sprintf("%s must be %s", key, describe(t)))
	}
}

func fieldsOf(t reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for field := range t.Fields() {
		switch name, flags, _ := strings.Cut(field.Tag.Get("yaml"), ","); {
		case flags == "inline":
			maps.Copy(fields, fieldsOf(field.Type))
		case name != "" && name != "-":
			fields[name] = field.Type
		}
	}
	return fields
}

func describe(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[time.Duration]():
		return "a length of time, such as 30s, 5m or 24h"
	case t == reflect.TypeFor[time.Time]():
		return "a date or a time, such as 2031-03-01 or 2031-03-01T18:00:00Z"
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.Slice:
		return "a list"
	case kind == reflect.Struct || kind == reflect.Map:
		return "a table of keys and values"
	case kind == reflect.String:
		return "text"
	}
	return "a number"
}
